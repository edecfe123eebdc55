"""Charts that can be read at a phone's width, each with its gist in words."""

from bot.authoring.charts.chart import Chart
from bot.authoring.charts.rating import rating_chart
from bot.authoring.charts.times import Times, times_chart

__all__ = ["Chart", "Times", "rating_chart", "times_chart"]
