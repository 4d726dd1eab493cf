"""Speed and memory, with peers side by side. Each module's `rows()` yields one table."""
