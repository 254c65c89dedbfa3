"""All that only builds or evaluates a reference. Nothing that runs on a user's text imports it."""
