package main

import (
	"log/slog"
	"os"
)

// logging is a setting of the commands that run unattended.
type logging struct {
	LogLevel  string `env:"XOBOT_LOG_LEVEL" enum:"debug,info,warn,error" default:"info" help:"The least that is logged: ${enum}."`
	LogFormat string `env:"XOBOT_LOG_FORMAT" enum:"text,json" default:"text" help:"The form of the log, on standard error: ${enum}."`
}

func (l logging) logger() *slog.Logger {
	level := map[string]slog.Level{
		"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError,
	}[l.LogLevel]
	options := &slog.HandlerOptions{Level: level}
	if l.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
