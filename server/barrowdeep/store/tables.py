"""The schema. What a host may want to query is a column; bulky state is a JSON document.

Documents are versioned with the schema: a change to one that old worlds cannot satisfy needs a
migration, like a change to a column.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
    true,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

world = Table(
    "world",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("checkpoint", BigInteger, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("last_item_id", BigInteger, nullable=False),
    Column("last_floor_serial", BigInteger, nullable=False),
    Column("last_character_id", BigInteger, nullable=False),
    # A JSON list of the content it was last opened with, to notice when some is removed.
    Column("content_ids", Text, nullable=False, server_default="[]"),
    # A JSON document; null until the first checkpoint.
    Column("chronicle", Text),
    CheckConstraint("id = 1", name="one_row"),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("approved", Boolean, nullable=False, server_default=true()),
    Column("last_login_at", DateTime),
    Column("last_address", Text),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", DateTime, nullable=False),
)

characters = Table(
    "characters",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("account_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("race", Text, nullable=False),
    Column("class_", Text, nullable=False),
    Column("level", Integer, nullable=False),
    Column("exp", Double, nullable=False),
    Column("gold", BigInteger, nullable=False),
    Column("lives", Integer, nullable=False),
    Column("standing", Text, nullable=False),
    Column("honour", Text),
    Column("mode", Text, nullable=False),
    Column("fate", Text),
    Column("place", Text, nullable=False),
    Column("depth", Integer, nullable=False),
    # Not a foreign key: the floor may expire while the character is away.
    Column("floor_serial", BigInteger),
    Column("x", Integer, nullable=False),
    Column("y", Integer, nullable=False),
    Column("condition", Text, nullable=False),
    CheckConstraint("gold >= 0", name="no_debt"),
)

character_documents = Table(
    "character_documents",
    metadata,
    Column("character_id", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("part", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

MENTIONS_AN_ARTIFACT = text("""body LIKE '%"artifact"%'""")
# Lets the audit pass over the packs of a hundred thousand characters who hold none.
Index(
    "ix_character_documents_with_artifacts",
    character_documents.c.character_id,
    sqlite_where=MENTIONS_AN_ARTIFACT,
    postgresql_where=MENTIONS_AN_ARTIFACT,
)

# The adventurers of an account who are in no band.
guild_rolls = Table(
    "guild_rolls",
    metadata,
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("body", Text, nullable=False),
    # A JSON object: how many recruits' purses and bounties the account has had.
    Column("grants", Text, nullable=False),
)

parties = Table(
    "parties",
    metadata,
    Column("leader_id", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, nullable=False),
)

party_members = Table(
    "party_members",
    metadata,
    Column("character_id", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "leader_id", ForeignKey("parties.leader_id", ondelete="CASCADE"), nullable=False, index=True
    ),
)

floors = Table(
    "floors",
    metadata,
    Column("serial", BigInteger, primary_key=True, autoincrement=False),
    Column("place", Text, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("feeling", Text, nullable=False),
    # The character it is private to, or 0.
    Column("owner", Integer, nullable=False),
    UniqueConstraint("place", "depth", "owner"),
)

floor_documents = Table(
    "floor_documents",
    metadata,
    Column("floor_serial", ForeignKey("floors.serial", ondelete="CASCADE"), primary_key=True),
    Column("part", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

map_memories = Table(
    "map_memories",
    metadata,
    Column("floor_serial", ForeignKey("floors.serial", ondelete="CASCADE"), primary_key=True),
    Column("character_id", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("body", Text, nullable=False),
)

artifacts = Table(
    "artifacts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("state", Text, nullable=False),
    Column("holder_id", ForeignKey("characters.id", deferrable=True, initially="DEFERRED")),
    Column("floor_serial", ForeignKey("floors.serial", deferrable=True, initially="DEFERRED")),
    # In the world's seconds.
    Column("found_at", Double),
    Column("holder_seen_at", Double, nullable=False),
    CheckConstraint(
        "(state = 'pool' AND holder_id IS NULL AND floor_serial IS NULL)"
        " OR (state = 'held' AND holder_id IS NOT NULL AND floor_serial IS NULL)"
        " OR (state = 'floor' AND holder_id IS NULL AND floor_serial IS NOT NULL)",
        name="one_whereabouts",
    ),
)

artifact_history = Table(
    "artifact_history",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("artifact_id", ForeignKey("artifacts.id"), nullable=False, index=True),
    Column("event", Text, nullable=False),
    Column("character_id", ForeignKey("characters.id", ondelete="SET NULL")),
    Column("monster", Text),
    Column("place", Text),
    Column("depth", Integer),
    Column("at", DateTime, nullable=False),
)

kills = Table(
    "kills",
    metadata,
    Column("id", Integer, primary_key=True),
    Column(
        "character_id", ForeignKey("characters.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("monster", Text, nullable=False, index=True),
    Column("place", Text, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("at", DateTime, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column(
        "character_id",
        ForeignKey("characters.id", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    ),
    Column("account_id", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    # As 2027-01-31. Null but for a daily run, and nulls are never alike.
    Column("day", Text),
    Column("turns", BigInteger, nullable=False),
    UniqueConstraint("mode", "day", "account_id"),
)

barred_artifacts = Table("barred_artifacts", metadata, Column("id", Text, primary_key=True))

sanctions = Table(
    "sanctions",
    metadata,
    Column("id", Integer, primary_key=True),
    # "ban" or "mute".
    Column("kind", Text, nullable=False),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    Column("network", Text),
    Column("reason", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("expires_at", DateTime),
    CheckConstraint("(account_id IS NULL) <> (network IS NULL)", name="one_target"),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("note", Text, nullable=False),
    Column("uses_left", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("expires_at", DateTime),
)

notices = Table(
    "notices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("words", Text, nullable=False),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("administrator", Text, nullable=False),
    Column("action", Text, nullable=False),
    # A JSON object.
    Column("details", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
)
