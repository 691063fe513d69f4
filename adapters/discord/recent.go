package discord

// recentKept is how many of the entries that were set last a recent keeps at least. It keeps at most twice as many.
const recentKept = 10_000

// recent is a map that forgets old entries. The zero value is empty.
type recent[K comparable, V any] struct{ newer, older map[K]V }

// get gives the zero value for a key that is absent.
func (r *recent[K, V]) get(key K) V {
	if value, ok := r.newer[key]; ok {
		return value
	}
	return r.older[key]
}

func (r *recent[K, V]) set(key K, value V) {
	if r.newer == nil || len(r.newer) >= recentKept {
		r.newer, r.older = map[K]V{}, r.newer
	}
	r.newer[key] = value
}

func (r *recent[K, V]) remove(key K) {
	delete(r.newer, key)
	delete(r.older, key)
}
