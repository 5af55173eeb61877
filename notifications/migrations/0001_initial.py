import django.db.models.deletion
import django.utils.timezone
import notifications.models.sent
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Forward',
            fields=[
                ('notice', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='forward', serialize=False, to='games.notice')),
                ('due_at', models.DateTimeField(blank=True, db_index=True, default=django.utils.timezone.now, null=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='MailboxCursor',
            fields=[
                ('folder', models.CharField(max_length=500, primary_key=True, serialize=False)),
                ('validity', models.BigIntegerField()),
                ('last_uid', models.BigIntegerField(default=0)),
                ('moved_at', models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name='PushSubscription',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('endpoint', models.URLField(max_length=2000, unique=True)),
                ('p256dh', models.CharField(max_length=100)),
                ('auth', models.CharField(max_length=30)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='push_subscriptions', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='SentMail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=notifications.models.sent.new_token, max_length=32, unique=True)),
                ('message_id', models.CharField(default=notifications.models.sent.new_message_id, max_length=300, unique=True)),
                ('kind', models.CharField(max_length=12)),
                ('recipient', models.EmailField(max_length=254)),
                ('subject', models.TextField()),
                ('shown', models.JSONField(blank=True, default=list)),
                ('question', models.JSONField(blank=True, null=True)),
                ('text', models.TextField(blank=True)),
                ('packed_html', models.BinaryField(default=b'')),
                ('raw', models.BinaryField(default=b'')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='mails', to='games.match')),
                ('notice', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='mail', to='games.notice')),
                ('phase', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='mails', to='games.phase')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mails', to=settings.AUTH_USER_MODEL)),
                ('seat', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='mails', to='games.seat')),
            ],
        ),
        migrations.CreateModel(
            name='ReceivedMail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64, unique=True)),
                ('raw', models.BinaryField()),
                ('recipients', models.JSONField(blank=True, default=list)),
                ('null_sender', models.BooleanField(default=False)),
                ('sender', models.CharField(blank=True, db_index=True, max_length=254)),
                ('message_id', models.CharField(blank=True, db_index=True, max_length=254)),
                ('written_at', models.DateTimeField(blank=True, null=True)),
                ('received_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('due_at', models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('outcome', models.CharField(choices=[('waiting', 'Waiting'), ('answered', 'Answered'), ('proposed', 'Proposed'), ('started', 'Started'), ('held', 'Held'), ('capped', 'Capped'), ('ignored', 'Ignored'), ('failed', 'Failed'), ('bounce', 'Bounce'), ('auto_reply', 'Auto Reply'), ('reaction', 'Reaction'), ('loop', 'Loop')], default='waiting', max_length=12)),
                ('asked', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.notice')),
                ('answers', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='replies', to='notifications.sentmail')),
            ],
        ),
        migrations.AddIndex(
            model_name='sentmail',
            index=models.Index(condition=models.Q(('text', ''), _negated=True), fields=['created_at'], name='mails_with_text'),
        ),
        migrations.AddIndex(
            model_name='receivedmail',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='due_mail'),
        ),
    ]
