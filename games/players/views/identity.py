"""The club's own pages, look and pictures."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from games.players import pictures
from games.players.actions import identity
from games.players.colours import USUAL_ACCENT, palette
from games.players.identity_forms import IdentityForm, PageForm
from games.players.models import ClubPage, Picture
from games.players.queries import readable_pages
from games.players.templatetags.club import ICON_SIZES
from games.players.web import button, club_of, me, organiser_required, posted, refusals_on

# Their addresses change with them.
for_good = cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)


def about(request: HttpRequest) -> HttpResponse:
    return render(request, "club/about.html", {"pages": readable_pages()})


def page(request: HttpRequest, slug: str) -> HttpResponse:
    if request.user.is_anonymous and ClubPage.objects.filter(slug=slug, is_for_members=True):
        return redirect_to_login(request.path)
    context = {"page": get_object_or_404(readable_pages(), slug=slug), "pages": readable_pages()}
    return render(request, "club/page.html", context)


@for_good
def picture(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    get_object_or_404(readable_pages(), slug=slug, picture=digest)
    found = Picture.objects.get(pk=digest)
    return HttpResponse(bytes(found.content), found.content_type)


@for_good
def crest(request: HttpRequest, digest: str, size: int = 0) -> HttpResponse:
    """With a size, as a square icon."""
    if digest != club_of(request).crest_id or (size and size not in ICON_SIZES):
        raise Http404
    content = bytes(get_object_or_404(Picture, pk=digest).content)
    return HttpResponse(pictures.as_icon(content, size) if size else content, "image/png")


@for_good
def colours(request: HttpRequest, accent: str) -> HttpResponse:
    if f"#{accent}" != club_of(request).accent:
        raise Http404
    context = {"palette": palette(f"#{accent}")}
    return render(request, "club/colours.css", context, "text/css")


@organiser_required
def edit(request: HttpRequest) -> HttpResponse:
    club = club_of(request)
    current = vars(club) | {"accent": club.accent or USUAL_ACCENT}
    form = IdentityForm(posted(request), request.FILES or None, initial=current)
    if form.is_valid():
        identity.change_club(form.changes(), me(request))
        messages.success(request, _("The club’s settings are saved."))
        return redirect("club-identity")
    return render(request, "club/identity.html", {"form": form, "pages": ClubPage.objects.all()})


@organiser_required
def edit_page(request: HttpRequest, slug: str = "") -> HttpResponse:
    stored = get_object_or_404(ClubPage, slug=slug) if slug else ClubPage()
    form = PageForm(posted(request), request.FILES or None, instance=stored)
    if form.is_valid():
        with refusals_on(form):
            identity.save_page(form.edited(), me(request))
            return redirect(form.instance)
    return render(request, "club/edit_page.html", {"form": form, "slug": slug})


@button
@organiser_required
def delete_page(request: HttpRequest, slug: str) -> HttpResponse:
    identity.delete_page(get_object_or_404(ClubPage, slug=slug), me(request))
    return redirect("club-identity")
