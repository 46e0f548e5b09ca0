from rules.campaign.remarks import RemoveRemark, WriteRemark
from rules.core.people import Person
from rules.core.remarks import Remark

GENERATORS = {
    WriteRemark: lambda pick: WriteRemark(
        pick.number(0, 30),
        pick.text(),
        pick.flag(),
        pick.hex() if pick.flag() else None,
        pick.realm() if pick.flag() else 0,
        pick.id(pick.state.all(Person)) if pick.flag() else 0,
        pick.id(pick.state.all(Remark)) if pick.flag(0.3) else 0,
    ),
    RemoveRemark: lambda pick: RemoveRemark(pick.id(pick.state.all(Remark))),
}


def prepare(table):
    table.do(WriteRemark(0, "A comet was seen"))
