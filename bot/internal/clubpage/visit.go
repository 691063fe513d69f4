package clubpage

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
)

// Visited asks for a page. The feature whose page it is gives it a Title, and others may add Sections. It is fired on a snapshot,
// off the event loop, so a listener works only through the Visit, and writes nothing.
const Visited env.Hook[*Visit] = "club page visited"

// Visit is a stranger's request for a page. Its scope calls everyone anonymous who is off the pages.
type Visit struct {
	command.Scope
	Room    room.ID
	Address Address
	Page    Page

	off []room.PersonID
	// front is the address of the front page, and chosen the language that links keep.
	front  string
	chosen chat.Language
}

// NewVisit begins a visit to a room whose pages are on.
func NewVisit(s command.Scope, in room.ID, page Address, front string, chosen chat.Language) *Visit {
	v := &Visit{Scope: s, Room: in, Address: page, off: room.OffClubPages(s.Tx, in), front: front, chosen: chosen}
	v.Names = map[command.Member]string{}
	anonymous := s.Label("club.anonymous")
	for _, person := range v.off {
		v.Names[command.Member{Room: in, Person: person}] = anonymous
	}
	return v
}

// Shows reports whether the pages may name a person.
func (v *Visit) Shows(person room.PersonID) bool { return !slices.Contains(v.off, person) }

// URL gives the address of another of the room's pages.
func (v *Visit) URL(to Address) string { return to.under(v.front, string(v.chosen)) }

// InLanguage gives this page's address for a reader of another language.
func (v *Visit) InLanguage(language chat.Language) string {
	return v.Address.under(v.front, string(language))
}

// Link leads to another of the room's pages.
func (v *Visit) Link(text string, to Address) Link { return Link{Text: text, URL: v.URL(to)} }

// Tab is a Link that may be the current one.
func (v *Visit) Tab(text string, to Address, current bool) Link {
	return Link{text, v.URL(to), current}
}

// Player gives a person's name, which leads to their profile if they have one.
func (v *Visit) Player(person room.PersonID) Link {
	name := Link{Text: v.NameOf(v.Room, person)}
	if person.IsReal() && v.Shows(person) {
		name.URL = v.URL(Address{Kind: Players, ID: int64(person)})
	}
	return name
}

// LiveIf gives the status of what may be going on.
func (v *Visit) LiveIf(live bool) Status {
	if live {
		return Status{v.Label("club.live"), true}
	}
	return Status{}
}

// Add appends sections to the page.
func (v *Visit) Add(sections ...Section) { v.Page.Sections = append(v.Page.Sections, sections...) }

// Paged gives the part of a list that the visit asks for, or the last if that is beyond it, and the links to other parts.
func Paged[T any](v *Visit, all []T, size int) ([]T, Tabs) {
	last := (len(all) + size - 1) / size
	if last <= 1 {
		return all, Tabs{}
	}
	shown, pages := min(max(v.Address.Page, 1), last), Tabs{Label: v.Label("club.pages")}
	for page := 1; page <= last; page++ {
		to := v.Address
		switch to.Page = page; {
		case page == 1 || page == last || page >= shown-1 && page <= shown+1:
			pages.Links = append(pages.Links, v.Tab(strconv.Itoa(page), to, page == shown))
		case page == shown-2 || page == shown+2:
			pages.Links = append(pages.Links, Link{Text: "…"})
		}
	}
	return all[(shown-1)*size : min(shown*size, len(all))], pages
}
