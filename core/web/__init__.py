"""Everything that fetches a URL that the user gave. All of it goes through the guard."""
