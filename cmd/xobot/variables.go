package main

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/hbollon/go-edlib"
)

const variablePrefix = "XOBOT_"

// variables has the flag that each of the program's variables sets.
type variables map[string]*kong.Flag

func variablesOf(program *kong.Application) variables {
	all := variables{}
	_ = kong.Visit(program, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			for _, name := range flag.Envs {
				all[name] = flag
			}
		}
		return next(nil)
	})
	return all
}

// blame gives an error that names the variable behind one of the parser's, or nil if none is. The parser's own
// would repeat the value, which may be a token.
func (v variables) blame(parserError error) error {
	for name, flag := range v {
		value, said := os.Getenv(name), parserError.Error()
		aboutFlag := strings.HasPrefix(said, "--"+flag.Name+" ") || strings.HasPrefix(said, "--"+flag.Name+":")
		if value != "" && aboutFlag && strings.Contains(said, fmt.Sprintf("%q", value)) {
			return fmt.Errorf("cannot use the value of %s. %s", name, flag.Help)
		}
	}
	return nil
}

// nearMisses are sentences about what was probably meant as a setting, and is not read. They hold no value.
type nearMisses []string

// plainName leaves out a name that has run together with a token.
var plainName = regexp.MustCompile(`^[A-Za-z_-]{1,40}([0-9][A-Za-z_-]{0,20})?$`)

// nearMisses looks through the environment, the names in .env and the working folder.
func (v variables) nearMisses(inDotEnv []string) (found nearMisses) {
	// Editors add an ending, and browsers drop the dot.
	for _, file := range []string{".env.txt", ".env.rtf", "env.txt", "env"} {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			found = append(found, file+" is not read: rename it to .env, or add its lines to the .env that you have")
		}
	}
	names := slices.Clone(inDotEnv)
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); value != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if v[name] != nil || !plainName.MatchString(name) {
			continue
		}
		upper := strings.ToUpper(name)
		meant, prefixed := v.nearest(upper), strings.HasPrefix(upper, variablePrefix)
		// In the environment, a name such as LOG_LEVEL is likely to be another program's.
		likelyOurs := strings.Contains(meant, "TOKEN") || slices.Contains(inDotEnv, name)
		switch {
		case meant != "" && (prefixed || likelyOurs) && os.Getenv(meant) == "":
			found = append(found, fmt.Sprintf("%s is not read: did you mean %s?", name, meant))
		case prefixed && meant == "":
			found = append(found, name+" is not read: xobot help COMMAND lists the variables")
		}
	}
	return found
}

// nearest gives the variable within two slips of a name, whatever its prefix, or "". A short name is allowed fewer.
func (v variables) nearest(name string) (best string) {
	bare := strings.NewReplacer(variablePrefix, "", "BOT_", "", "-", "_")
	least := min(3, 1+len(bare.Replace(name))/4)
	if strings.HasPrefix(name, variablePrefix) {
		// It is no other program's, so even the shortest is allowed one.
		least = max(least, 2)
	}
	for _, candidate := range slices.Sorted(maps.Keys(v)) {
		slips := edlib.OSADamerauLevenshteinDistance(name, candidate)
		if slips > 1 {
			slips = edlib.OSADamerauLevenshteinDistance(bare.Replace(name), bare.Replace(candidate))
		}
		if slips < least {
			best, least = candidate, slips
		}
	}
	return best
}
