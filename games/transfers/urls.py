from django.urls import path

from games.sheets.cells import DateOrder
from games.transfers import views

urlpatterns = [
    path("desk/imports/", views.upload, name="imports"),
    path("desk/imports/<id:pk>/", views.progress, name="import"),
    path("desk/imports/<id:pk>/dmy/", views.answer, {"order": DateOrder.DAY_FIRST}, "day-first"),
    path(
        "desk/imports/<id:pk>/mdy/", views.answer, {"order": DateOrder.MONTH_FIRST}, "month-first"
    ),
    path("desk/imports/<id:pk>/confirm/", views.confirm, name="import-confirm"),
    path("desk/imports/<id:pk>/undo/", views.undo, name="import-undo"),
    path("desk/members.csv", views.export_members, name="export-members"),
    path("desk/results.csv", views.export_results, name="export-results"),
]
