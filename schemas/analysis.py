"""The meaning of the columns that only the analysis views have."""

from profilehouse.schemas.analysis_of_people import VIEWS_OF_PEOPLE
from profilehouse.schemas.analysis_of_repos import VIEWS_OF_REPOS
from profilehouse.schemas.analysis_of_time import VIEWS_OF_TIME

ANALYSIS_VIEWS = VIEWS_OF_PEOPLE | VIEWS_OF_REPOS | VIEWS_OF_TIME
