package web

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"xobot/bot"
)

// matchesIn gives what a pattern's group matches in the page's files whose names fit a glob, sorted and each once.
func matchesIn(names, pattern string) []string {
	found, search := map[string]bool{}, regexp.MustCompile(pattern)
	for name, file := range files() {
		if wanted, _ := path.Match(names, name); wanted {
			for _, match := range search.FindAllSubmatch(file.plain, -1) {
				found[string(match[1])] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// A module that is not preloaded costs the first load another round trip.
func TestIndexPreloadsEveryModule(t *testing.T) {
	const index = ""
	imported := matchesIn("*.js", `(?m)^(?:import|export|\}).* "\./(.+)";$`)
	if diff := cmp.Diff(imported, matchesIn(index, `<link rel="modulepreload" href="(.+?)">`)); diff != "" {
		t.Errorf("modules (-imported +preloaded):\n%s", diff)
	}
	// Only tsc reads types.js.
	known := slices.Concat(imported, matchesIn(index, `<script type="module" src="(.+?)">`), []string{"types.js"})
	for name := range files() {
		if path.Ext(name) == ".js" && path.Dir(name) == "." && !slices.Contains(known, name) {
			t.Errorf("nothing loads %s", name)
		}
	}
}

func TestPageAndCatalogueHaveTheSameKeys(t *testing.T) {
	// The page builds some keys from a prefix and a member of one of its types.
	members := func(pattern string) []string {
		return strings.Split(strings.Trim(strings.Join(matchesIn("types.js", pattern), ""), `"`), `" | "`)
	}
	endings := map[string][]string{
		"page.setting_": members(`@typedef \{(.+)\} Setting\b`),
		"page.state_":   members(`@typedef \{(.+)\} OwnState\b`),
	}
	used := matchesIn("*", `"(page\.\w+)"`)
	for _, prefix := range matchesIn("*.js", "`(page\\.\\w*)\\$\\{") {
		if endings[prefix] == nil {
			t.Errorf("this test does not know how the keys that begin with %s end", prefix)
		}
		for _, ending := range endings[prefix] {
			used = append(used, prefix+ending)
		}
	}
	slices.Sort(used)

	var words struct{ Entries map[string]string }
	if err := json.Unmarshal(bot.PageWords("en"), &words); err != nil {
		t.Fatal(err)
	}
	maps.DeleteFunc(words.Entries, func(key, _ string) bool { return !strings.HasPrefix(key, "page.") })
	if diff := cmp.Diff(slices.Compact(used), slices.Sorted(maps.Keys(words.Entries))); diff != "" {
		t.Errorf("keys (-used by the page +in the catalogue):\n%s", diff)
	}
}

func TestAnalysisBoardAndCatalogueHaveTheSameKeys(t *testing.T) {
	var words struct{ Entries map[string]string }
	if err := json.Unmarshal(bot.AnalysisWords("en"), &words); err != nil {
		t.Fatal(err)
	}
	const prefix = "analysis_page."
	// A menu's buttons and shortcuts name their entries without the prefix.
	used := slices.Concat(matchesIn("analysis", `"analysis_page\.(\w+)"`), matchesIn("analysis/*", `"analysis_page\.(\w+)"`),
		matchesIn("analysis/*", `choice\("(\w+)"`), matchesIn("analysis/main.js", `\t\["(\w+)", \{`))
	slices.Sort(used)
	var known []string
	for _, key := range slices.Sorted(maps.Keys(words.Entries)) {
		if name, ours := strings.CutPrefix(key, prefix); ours {
			known = append(known, name)
		}
	}
	if diff := cmp.Diff(slices.Compact(used), known); diff != "" {
		t.Errorf("keys (-used by the page +in the catalogue):\n%s", diff)
	}
	for _, key := range matchesIn("analysis/*", `"(page\.\w+)"`) {
		if words.Entries[key] == "" {
			t.Errorf("the page is not sent %s", key)
		}
	}
}
