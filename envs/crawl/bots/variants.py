"""The hand-written opponents: those that training meets, and those kept back to test how general a champion is."""

FARMERS = (
    "farmer",
    "farmer,shuttle=1",
    "farmer,shuttle=1,guard=450,evade=3",
    "farmer,leave=28,evade=4,scouts=1",
    "farmer,shuttle=1,guard=1200,leave=44",
)
HUNTERS = (
    "hunter",
    "hunter,hoard=3000,latest=200,scouts=1,drop=3",
    "hunter,hoard=700,drop=2",
    "hunter,hoard=2500,latest=160,guard=900,shuttle=1",
    "hunter,hoard=2000,drop=6,lead=300",
    "hunter,hoard=5000,latest=300,shuttle=1,lead=150",
    "hunter,hoard=1100,drop=1,leave=28",
)
HELD_OUT = (
    "baseline,miners=1",
    "baseline,scouts=3",
    "farmer,leave=56,plough=400,guard=700",
    "farmer,shuttle=1,scouts=2,evade=2,guard=250",
    "hunter,hoard=4000,latest=260,scouts=2,drop=5,lead=100",
    "hunter,hoard=900,drop=3,lead=450,leave=44",
    "hunter,hoard=1800,latest=90,guard=1500,drop=2,rest=480",
)
