"""The first world."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_accounts")),
        sa.UniqueConstraint("name_key", name=op.f("uq_accounts_name_key")),
    )
    op.create_table(
        "floors",
        sa.Column("serial", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("feeling", sa.Text(), nullable=False),
        sa.Column("owner", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("serial", name=op.f("pk_floors")),
        sa.UniqueConstraint("place", "depth", "owner", name=op.f("uq_floors_place")),
    )
    op.create_table(
        "world",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("checkpoint", sa.BigInteger(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("last_item_id", sa.BigInteger(), nullable=False),
        sa.Column("last_floor_serial", sa.BigInteger(), nullable=False),
        sa.Column("last_character_id", sa.BigInteger(), nullable=False),
        sa.Column("content_ids", sa.Text(), server_default="[]", nullable=False),
        sa.Column("chronicle", sa.Text(), nullable=True),
        sa.CheckConstraint("id = 1", name=op.f("ck_world_one_row")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_world")),
    )
    op.create_table(
        "characters",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("race", sa.Text(), nullable=False),
        sa.Column("class_", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("exp", sa.Double(), nullable=False),
        sa.Column("gold", sa.BigInteger(), nullable=False),
        sa.Column("lives", sa.Integer(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("honour", sa.Text(), nullable=True),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("fate", sa.Text(), nullable=True),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("floor_serial", sa.BigInteger(), nullable=True),
        sa.Column("x", sa.Integer(), nullable=False),
        sa.Column("y", sa.Integer(), nullable=False),
        sa.Column("condition", sa.Text(), nullable=False),
        sa.CheckConstraint("gold >= 0", name=op.f("ck_characters_no_debt")),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_characters_account_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_characters")),
        sa.UniqueConstraint("name_key", name=op.f("uq_characters_name_key")),
    )
    with op.batch_alter_table("characters", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_characters_account_id"), ["account_id"], unique=False)

    op.create_table(
        "floor_documents",
        sa.Column("floor_serial", sa.BigInteger(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["floor_serial"],
            ["floors.serial"],
            name=op.f("fk_floor_documents_floor_serial"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("floor_serial", "part", name=op.f("pk_floor_documents")),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_tokens_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_tokens")),
    )
    with op.batch_alter_table("tokens", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tokens_account_id"), ["account_id"], unique=False)

    op.create_table(
        "artifacts",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("holder_id", sa.Integer(), nullable=True),
        sa.Column("floor_serial", sa.BigInteger(), nullable=True),
        sa.Column("found_at", sa.Double(), nullable=True),
        sa.Column("holder_seen_at", sa.Double(), nullable=False),
        sa.CheckConstraint(
            "(state = 'pool' AND holder_id IS NULL AND floor_serial IS NULL)"
            " OR (state = 'held' AND holder_id IS NOT NULL AND floor_serial IS NULL)"
            " OR (state = 'floor' AND holder_id IS NULL AND floor_serial IS NOT NULL)",
            name=op.f("ck_artifacts_one_whereabouts"),
        ),
        sa.ForeignKeyConstraint(
            ["floor_serial"],
            ["floors.serial"],
            name=op.f("fk_artifacts_floor_serial"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["holder_id"],
            ["characters.id"],
            name=op.f("fk_artifacts_holder_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_artifacts")),
    )
    op.create_table(
        "character_documents",
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_character_documents_character_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("character_id", "part", name=op.f("pk_character_documents")),
    )
    op.create_table(
        "kills",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("monster", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_kills_character_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_kills")),
    )
    with op.batch_alter_table("kills", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_kills_character_id"), ["character_id"], unique=False)

    op.create_table(
        "map_memories",
        sa.Column("floor_serial", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_map_memories_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["floor_serial"],
            ["floors.serial"],
            name=op.f("fk_map_memories_floor_serial"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("floor_serial", "character_id", name=op.f("pk_map_memories")),
    )
    op.create_table(
        "parties",
        sa.Column("leader_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["leader_id"], ["characters.id"], name=op.f("fk_parties_leader_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("leader_id", name=op.f("pk_parties")),
    )
    op.create_table(
        "artifact_history",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("artifact_id", sa.Text(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("monster", sa.Text(), nullable=True),
        sa.Column("place", sa.Text(), nullable=True),
        sa.Column("depth", sa.Integer(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["artifact_id"], ["artifacts.id"], name=op.f("fk_artifact_history_artifact_id")
        ),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_artifact_history_character_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_artifact_history")),
    )
    with op.batch_alter_table("artifact_history", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_artifact_history_artifact_id"), ["artifact_id"], unique=False
        )

    op.create_table(
        "party_members",
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("leader_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_party_members_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["leader_id"],
            ["parties.leader_id"],
            name=op.f("fk_party_members_leader_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("character_id", name=op.f("pk_party_members")),
    )
    with op.batch_alter_table("party_members", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_party_members_leader_id"), ["leader_id"], unique=False)
    op.execute(
        "INSERT INTO world"
        " (id, checkpoint, seconds, last_item_id, last_floor_serial, last_character_id)"
        " VALUES (1, 0, 0, 0, 0, 0)"
    )
