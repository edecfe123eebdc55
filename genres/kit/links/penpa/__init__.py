"""Penpa+ is a drawing program: its links hold a picture, which need not name a genre."""
