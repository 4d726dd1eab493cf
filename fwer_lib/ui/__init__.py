"""One style, one set of controls and one shell, shared by every explorer."""
