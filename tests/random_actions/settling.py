from rules.kingdom.settling import SettleHere

GENERATORS = {SettleHere: lambda pick: SettleHere(pick.realm(), pick.hex(), pick.number(0, 3))}
WEIGHTS = {SettleHere: 2}
