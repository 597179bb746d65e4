from django.urls import path

from games.ratings import views

urlpatterns = [
    path("ladders/", views.ladder, name="ladders"),
    path("ladders/<slug:game>/<slug:variant>/", views.ladder, name="ladder"),
    path("ladders/<slug:game>/<slug:variant>/chart/", views.chart, name="ladder-chart"),
    path("ladders/seasons/", views.all_seasons, name="seasons"),
    path("results/rated/", views.rated_results, name="rated-results"),
    path("members/<id:pk>/results/", views.rated_results, name="member-results"),
    path("seasons/<id:pk>/", views.season, name="season"),
    path("seasons/<id:pk>/delete/", views.delete_season, name="season-delete"),
    path("desk/ratings/", views.rating_settings, name="rating-settings"),
]
