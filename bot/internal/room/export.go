package room

// Exported gives the number by which exports know a person, which is 0 for Xobot and for a former player.
func (p PersonID) Exported() PersonID {
	if !p.IsReal() {
		return 0
	}
	return p
}

// IsExported is false for someone who has only been mentioned, unless they have been given a rating.
func (m Member) IsExported() bool { return m.Seen || m.Elo != StartingElo }
