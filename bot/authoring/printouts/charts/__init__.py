"""Charts that can be read at a phone's width, each with its gist in words."""

from bot.authoring.printouts.charts.chart import Chart
from bot.authoring.printouts.charts.rating import rating_chart
from bot.authoring.printouts.charts.times import Times, times_chart

__all__ = ["Chart", "Times", "rating_chart", "times_chart"]
