from django.urls import path

from games.study.views import analysis, lessons, puzzles

urlpatterns = [
    path("learn/", lessons.learn, name="learn"),
    path("learn/<slug:game>/<id:number>/", lessons.lesson, name="lesson"),
    path("learn/<slug:game>/<id:number>/try/", lessons.try_move, name="lesson-try"),
    path("analysis/", analysis.board, name="analysis"),
    path("analysis/verdict/", analysis.verdict, name="analysis-verdict"),
    path("matches/<id:pk>/legs/<id:leg>/review/", analysis.review, name="review"),
    path("puzzles/", puzzles.puzzle, name="puzzle"),
    path("puzzles/another/", puzzles.another, name="puzzle-another"),
    path("puzzles/answer/", puzzles.answer, name="puzzle-answer"),
]
