package search

// ply is the depth that an ordinary move costs. Blocking a four costs nothing.
const ply = 16

// How selective the search is. Margins are scores, and shares are sixteenths. A move's policy gap is how far its policy
// score lies below that of the likeliest move, in units of 1/eval.PolicyScale.
const (
	// defenceCost is the depth that answering a three costs, and fourCost that of making a four.
	defenceCost = 8
	fourCost    = 16

	// A move loses depth in proportion to the logarithm of its place in the order, and to its policy gap.
	lateShare      = 8
	policyGapShare = 5
	// That loss is only in part on the principal variation, and for a defence.
	principalShare = 10
	defenceShare   = 8
	// noHashMoveCost is the depth that a deep node loses for having no hash move.
	noHashMoveCost = 8

	// A node drops its moves after this many, or from this policy gap on. Both grow with each ply left.
	minMoves        = 3
	moreMovesShare  = 24
	minPolicyGap    = 176
	policyGapPerPly = 48

	// An evaluation is trusted to hold above beta by futilityMargin for each ply left, up to futilePlies, and
	// by threatMargin more against a threat.
	futilityMargin = 55
	threatMargin   = 150
	futilePlies    = 8
	// An evaluation is trusted to stay below alpha by razorMargin for each ply left, up to razorPlies.
	razorMargin = 110
	razorPlies  = 4
	// nullMovePlies is the least depth at which a null move (a pass) is tried.
	nullMovePlies = 4

	// killerBonus goes to the move that last refuted another line at the same height.
	killerBonus = 48
	// firstWindow is how far an iteration's score is expected to stray from the last one's.
	firstWindow = 40
)
