"""From tables to boards and games. Layouts propose readings, and the rules choose."""
