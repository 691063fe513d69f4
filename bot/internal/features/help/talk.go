package help

import (
	"regexp"
	"slices"
	"strings"

	"xobot/bot/internal/text"
)

// This file recognises what people say to the bot before they know its commands.

var (
	greetingShape = regexp.MustCompile(`^(?:hey|hiya|howdy|good (?:morning|afternoon|evening)|ahoj|cau|nazdar|zdravim|` +
		`dobry (?:den|vecer)|dobre rano|привет|приветствую|здравствуй(?:те)?|добрый (?:день|вечер)|доброе утро|` +
		`안녕(?:하세요|하십니까)?|こんにちは|こんばんは|おはよう(?:ございます)?|はじめまして|[你您]好|嗨|早上好|晚上好|` +
		`hola|hallo|ciao|salut|bonjour)(?:\PL|$)`)
	deepLinkShape = regexp.MustCompile(`^\S+/\S*[?&]start=([\w-]{1,64})$`)
	questionWords = strings.Fields("how what what's whats where why which jak co kde как что где 어떻게")
)

// greetingOrLink recognises a greeting, and a link to the bot that is pasted instead of opened. It gives what the link carries.
func greetingOrLink(words []string) (string, bool) {
	if match := deepLinkShape.FindStringSubmatch(words[0]); match != nil {
		return match[1], true
	}
	return "", greetingShape.MatchString(text.Fold(strings.Join(words, " ")))
}

func asQuestion(words []string) (string, bool) {
	return strings.Join(words, " "), len(words) > 1 && slices.Contains(questionWords, words[0])
}
