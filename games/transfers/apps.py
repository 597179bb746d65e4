from django.apps import AppConfig


class TransfersConfig(AppConfig):
    name = "games.transfers"

    def ready(self) -> None:
        from games.transfers.actions import checking, members, results
        from games.transfers.actions.importers import IMPORTERS, Importer
        from games.transfers.models import Import

        IMPORTERS[Import.Kind.MEMBERS] = Importer(
            checking.check_members, members.store_batch, members.take_back_category
        )
        IMPORTERS[Import.Kind.RESULTS] = Importer(
            checking.check_results, results.store_batch, results.take_back
        )
