"""What tables and profiles share: named columns, the reader's answers, and examples."""
