"""One file for each rule. A rule judges an action against a position and says what it would do."""
