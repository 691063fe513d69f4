package main

import "github.com/alecthomas/kong"

// longHelp has the help texts that are too long for a struct tag, which cannot be split across lines.
var longHelp = kong.Vars{
	"targetsHelp":  "Systems and processors, as Go names them (default: linux/amd64 darwin/arm64 windows/amd64).",
	"engineHelp":   "A command line, such as './xobot engine'. It runs in the program's own folder.",
	"openingsHelp": "Move strings or Gomocup offsets, one a line. Each is played from both sides.",
	"sprtHelp":     "Stop once a sequential test decides between these leads, with errors of 5%.",
	"modelHelp":    "What evaluates: 'embedded' for Xobot's networks, 'linear' for none, or a network's file.",
	"searchHelp":   `Changes to the fields of search.Selectivity, such as '{"LateShare":9}'.`,
	"networkHelp":  "The best network so far, which a winner replaces (default: the rule's own in this checkout).",
	"recordHelp":   "Write the games as move strings: each pair together, the first engine as Black first.",
}
