"""Conversations from plain text files, shown in a panel."""
