"""Colours for every chart and picture: Okabe and Ito's set, which colour-blind readers can tell apart."""

BLUE, ORANGE, GREEN, VERMILION = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY, YELLOW = "#cc79a7", "#56b4e9", "#f0e442"
INK, GREY, MIST, PAPER = "#222222", "#8c8c8c", "#dcdcdc", "#fafafa"
SERIES = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, INK, GREY)
