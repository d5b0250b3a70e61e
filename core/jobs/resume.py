"""The stages after extraction, run again on a packet as it stands."""

from core.jobs.job import Outcome
from core.packet.publish import publish, publish_review
from core.storage.folder import PacketFolder


def write_again(packet: PacketFolder) -> Outcome:
    published = publish(packet)
    return Outcome(packet.path, published.review, tuple(published.warnings))


def review_again(packet: PacketFolder) -> Outcome:
    return Outcome(packet.path, publish_review(packet))
