"""Getting ready to fight with miniatures: the club's table, who plays, and whose dice."""
