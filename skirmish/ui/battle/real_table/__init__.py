"""The battle screen as the umpire of a fight with miniatures."""
