package search

// ply is the depth that an ordinary move costs. Blocking a four costs nothing.
const ply = 16

// Selectivity is how a search spends its nodes. Margins are scores, shares are sixteenths, and costs are sixteenths of a ply.
// A move's policy gap is how far its policy score lies below that of the likeliest move, in units of 1/eval.PolicyScale.
type Selectivity struct {
	// DefenceCost is the depth that answering a three costs, and FourCost that of making a four.
	DefenceCost, FourCost int

	// A move loses depth in proportion to the logarithm of its place in the order, and to its policy gap.
	LateShare, PolicyGapShare int
	// That loss is only in part on the principal variation, and for a defence.
	PrincipalShare, DefenceShare int
	// NoHashMoveCost is the depth that a deep node loses for having no hash move.
	NoHashMoveCost int

	// A node drops its moves after this many, or from this policy gap on. Both grow with each ply left.
	MinMoves, MoreMovesShare      int
	MinPolicyGap, PolicyGapPerPly int
	// While all its moves lose, a node tries this many before it drops those that touch no three.
	MovesBeforeGivingUp int

	// An evaluation is trusted to hold above beta by FutilityMargin for each ply left, up to FutilePlies, and
	// by ThreatMargin more against a threat.
	FutilityMargin, ThreatMargin, FutilePlies int
	// An evaluation is trusted to stay below alpha by RazorMargin for each ply left, up to RazorPlies.
	RazorMargin, RazorPlies int
	// NullMovePlies is the least depth at which a null move (a pass) is tried, and NullMoveCost the least that it costs.
	NullMovePlies, NullMoveCost int
	// RemembersFours spares a leaf the search for a win by fours, if that has failed there before. It changes no score, but
	// makes a budget of nodes go further.
	RemembersFours bool

	// KillerBonus goes to the move that last refuted another line at the same height.
	KillerBonus int
	// FirstWindow is how far an iteration's score is expected to stray from the last one's.
	FirstWindow int
}

// linearSelectivity is set by judgement. The powers that people have earned against Xobot rest on it, so it stays as it is.
var linearSelectivity = Selectivity{
	DefenceCost: 8, FourCost: 16,
	LateShare: 8, PolicyGapShare: 5, PrincipalShare: 10, DefenceShare: 8, NoHashMoveCost: 8,
	MinMoves: 3, MoreMovesShare: 24, MinPolicyGap: 176, PolicyGapPerPly: 48, MovesBeforeGivingUp: 10,
	FutilityMargin: 55, ThreatMargin: 150, FutilePlies: 8, RazorMargin: 110, RazorPlies: 4,
	NullMovePlies: 4, NullMoveCost: 48,
	KillerBonus: 48, FirstWindow: 40,
}

// networkSelectivity differs only where a sequential test has shown a gain, or the search stays the same and gets faster.
var networkSelectivity = func() Selectivity {
	s := linearSelectivity
	s.RemembersFours = true
	return s
}()
