"""What the search for anagrams needs: words as bags of letters."""
