"""What is said about a result, as data and sentences, for the command line and the page."""
