from rules.campaign.remarks import WriteRemark


def prepare(table):
    table.do(WriteRemark(0, "A comet was seen"))
