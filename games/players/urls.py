from django.urls import path

from games.players.views import accounts, categories, passwords, roster, tokens

urlpatterns = [
    path("setup/<token>/", accounts.set_up, name="set-up"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-up/<slug:token>/", accounts.sign_up, name="sign-up-invited"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/", tokens.manage, name="tokens"),
    path("account/tokens/<id:pk>/revoke/", tokens.revoke, name="token-revoke"),
    path("members/<id:pk>/bot/", tokens.mark, {"is_program": True}, "mark-bot"),
    path("members/<id:pk>/person/", tokens.mark, {"is_program": False}, "unmark-bot"),
    path("password/", passwords.ChangePassword.as_view(), name="password-change"),
    path("password/<uidb64>/<token>/", passwords.SetPassword.as_view(), name="password-set"),
    path("members/", roster.members, name="members"),
    path("members/<id:pk>/approve/", roster.approve, name="member-approve"),
    path("members/<id:pk>/decline/", roster.decline, name="member-decline"),
    path("members/<id:pk>/appoint/", roster.set_organiser, {"is_organiser": True}, "appoint"),
    path("members/<id:pk>/dismiss/", roster.set_organiser, {"is_organiser": False}, "dismiss"),
    path("members/<id:pk>/reset-link/", roster.reset_link, name="reset-link"),
    path("members/<id:pk>/invite/", roster.invite_to_claim, name="invite-to-claim"),
    path("desk/invitations/", roster.invitations, name="invitations"),
    path("desk/invitations/claims/", roster.claim_slips, name="claim-slips"),
    path("desk/invitations/<id:pk>/revoke/", roster.revoke, name="invitation-revoke"),
    path("desk/categories/", categories.edit, name="categories"),
    path("desk/categories/<id:pk>/", categories.edit, name="category-edit"),
    path("desk/categories/<id:pk>/delete/", categories.delete, name="category-delete"),
    path("desk/club/", roster.club_settings, name="club-settings"),
]
