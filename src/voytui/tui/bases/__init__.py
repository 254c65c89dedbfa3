"""What views are built on."""
