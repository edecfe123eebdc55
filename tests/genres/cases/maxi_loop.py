from genres import find_genre
from tests.genres.tours import tour_cases

CASES = tour_cases(find_genre("maxi-loop"))
