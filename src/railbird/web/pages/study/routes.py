"""The Study page: charts, outs, prices and push/fold, each on screen and as a file."""

from fastapi import APIRouter

from railbird.web.pages.study import hands as study_hands
from railbird.web.pages.study import prices as study_prices
from railbird.web.pages.study import push_fold as study_push_fold

router = APIRouter(prefix="/api/study", tags=["study"])
for part in (study_hands, study_prices, study_push_fold):
    router.include_router(part.router)
