package pages

import "slices"

// index finds pages by something that they have in common, the oldest first. It has none under the zero key.
type index[K comparable] map[K][]*Page

// move files a page under another key.
func (x index[K]) move(p *Page, from, to K) {
	var none K
	if from == to {
		return
	}
	if rest := slices.DeleteFunc(slices.Clone(x[from]), func(other *Page) bool { return other == p }); len(rest) > 0 {
		x[from] = rest
	} else {
		delete(x, from)
	}
	if to != none {
		x[to] = append(x[to], p)
	}
}
