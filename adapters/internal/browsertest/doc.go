// Package browsertest has only tests. They use the live board in Chromium, by touch, mouse and keyboard, as the xobot program
// serves it with both fake platforms. The browser can reach nothing but loopback.
//
// They need Chromium on PATH, and those of accessibility need "npm ci" in adapters/web. A test skips without what it needs, or
// fails if CI is set.
package browsertest
