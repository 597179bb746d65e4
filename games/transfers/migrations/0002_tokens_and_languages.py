from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("transfers", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="language",
            field=models.CharField(blank=True, max_length=10),
        ),
    ]
