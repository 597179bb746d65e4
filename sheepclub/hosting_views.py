"""Health checks, the status page, and backups in the browser."""

from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.live.disk import free_bytes
from games.live.hub import hub
from games.live.models import Outage
from games.notices.actions.mail_check import mail_warnings, send_test_mail
from games.notices.models import Push, Subscription
from games.notices.queries import mail_held_up
from games.play.models import Game
from games.players.actions.club import require_setup_token
from games.players.web import button, me, organiser_required
from games.ratings.models import Ladder
from games.rules.errors import Refused
from sheepclub import health
from sheepclub.backups.restoring import restore
from sheepclub.backups.writing import write_backup


@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"ok": True})


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    checks = health.check()
    return JsonResponse({"ok": all(checks), **checks._asdict()}, status=200 if all(checks) else 503)


@never_cache
@organiser_required
def status(request: HttpRequest) -> HttpResponse:
    free = free_bytes()
    context = {
        "checks": health.check(),
        "free_bytes": free,
        "is_disk_low": free < health.LOW_DISK_BYTES,
        "database": connection.display_name,
        "has_redis": bool(settings.REDIS_URL),
        "mail_configured": settings.MAIL_CONFIGURED,
        "mail_failing": mail_held_up(timezone.now()),
        "mail_warnings": mail_warnings(),
        "browsers": Subscription.objects.count(),
        "pushes_failing": Push.objects.filter(tries__gt=0).count(),
        "games": Game.objects.filter(match__status="playing", status=Game.Status.PLAYING).count(),
        "members_here": sum(topic.startswith("member.") for topic in list(hub.listeners)),
        "is_folding": Ladder.objects.filter(stale_at__isnull=False).exists(),
        "outages": Outage.objects.all()[:10],
    }
    return render(request, "status.html", context)


@button
@organiser_required
def test_mail(request: HttpRequest) -> None:
    facts = {"answer": send_test_mail(me(request)), "address": me(request).email}
    messages.success(request, _("Sent to %(address)s. The server answered: %(answer)s") % facts)


@require_POST
@organiser_required
def download_backup(request: HttpRequest) -> HttpResponse:
    # The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    write_backup(file)
    file.seek(0)
    name = f"sheepclub-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return FileResponse(file, as_attachment=True, filename=name)  # type: ignore[return-value]


@require_POST
def upload_backup(request: HttpRequest, token: str) -> HttpResponse:
    require_setup_token(token)
    if (upload := request.FILES.get("file")) is None:
        raise Refused(_("Choose a backup file."))
    restore(upload.file)  # type: ignore[arg-type]
    messages.success(request, _("The club is back. Sign in as you did before."))
    return redirect("sign-in")
