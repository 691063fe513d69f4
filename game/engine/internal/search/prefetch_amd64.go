package search

// prefetch asks the processor to bring a slot into its cache, without waiting for it.
//
//go:noescape
func prefetch(s *slot)
