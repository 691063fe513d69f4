package web

import (
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/faketelegram"
)

// publish turns the club pages on, and gives the front page's path.
func (s *site) publish() string {
	s.t.Helper()
	s.ann.Rank(s.group, s.ann, faketelegram.Admin)
	s.say(s.ann, s.group, "/mod set pages=on")
	path := regexp.MustCompile(`club/\w+`).FindString(s.say(s.bob, s.group, "/club").String())
	if path == "" {
		s.t.Fatal("/club gives no address")
	}
	return path
}

func TestAClubPageIsCheckedEachTimeAndSentOnlyIfItHasChanged(t *testing.T) {
	s := newSite(t, setUp{url: "https://play.example.org/live"})
	front := s.publish()
	got := s.request(http.MethodGet, front+"/events", "", http.Header{"Accept-Language": {"cs-CZ,en;q=0.5"}})
	for _, part := range []string{`lang="cs"`, "Turnaje", `"../../clubpages/page.css"`, `"../../` + front + `/games"`} {
		if !strings.Contains(got.body, part) {
			t.Errorf("the page lacks %s:\n%s", part, got.body)
		}
	}
	policy := s.request(http.MethodGet, "", "", nil).header.Get("Content-Security-Policy")
	if got.header.Get("Cache-Control") != "no-cache" || got.header.Get("Content-Security-Policy") != policy {
		t.Errorf("the headers are %v", got.header)
	}
	again := http.Header{"Accept-Language": {"cs"}, "If-None-Match": {got.header.Get("ETag")}}
	s.pass(time.Minute)
	if got := s.request(http.MethodGet, front+"/events", "", again); got.status != http.StatusNotModified {
		t.Errorf("an unchanged page has the status %d", got.status)
	}

	s.say(s.ann, s.group, "/mod set pages=off")
	off := s.request(http.MethodGet, front+"/events", "", again)
	never := s.request(http.MethodGet, "club/nosuchclub/events", "", again)
	off.header.Del("Date")
	never.header.Del("Date")
	if off.status != http.StatusNotFound || off.body != never.body || encode(off.header) != encode(never.header) {
		t.Errorf("a club that is off gives %+v, and one that does not exist %+v", off, never)
	}
}

func TestVisitsHaveLimitsOfTheirOwn(t *testing.T) {
	l, now := newLimits(), time.Now()
	one, other := client(netip.MustParsePrefix("192.0.2.1/32")), client(netip.MustParsePrefix("192.0.2.2/32"))
	waiting := 0
	for l.beginVisit(one, now) {
		waiting++
	}
	for range waiting {
		l.endVisit(one)
	}
	visits := waiting
	for ; l.beginVisit(one, now); visits++ {
		l.endVisit(one)
	}
	if waiting != mostVisitsOfClient || visits != visitsAtOnce {
		t.Errorf("one client had %d visits waiting, and %d in all", waiting, visits)
	}
	if !l.allowAttempt(one, now) || !l.beginVisit(other, now) || !l.beginVisit(one, now.Add(time.Second)) {
		t.Error("its visits have cost it a sign-in, another client a visit, or it the next second's")
	}
}

func TestAClientOverItsVisitsIsToldToWait(t *testing.T) {
	s := newSite(t, setUp{})
	for s.server.limits.beginVisit(client(netip.MustParsePrefix("127.0.0.1/32")), time.Now()) {
	}
	if got := s.request(http.MethodGet, "club/any", "", nil); got.status != http.StatusTooManyRequests {
		t.Errorf("got %d %s", got.status, got.body)
	}
}
