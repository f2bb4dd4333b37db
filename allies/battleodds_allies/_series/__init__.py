"""What waves, trades and invasions share, as battles in a row."""
