package framework

import (
	"regexp"
	"strings"
)

func showsSpring(p project) bool {
	return matches(p.text("pom.xml", "build.gradle", "build.gradle.kts"), `spring[-.]boot|org\.springframework\.boot`)
}

func readSpring(p project) *Framework {
	const resources = "src/main/resources/application"
	settings := withoutComments(p.text(resources+".properties", resources+".yml", resources+".yaml"), "#")
	start, tests := springCommands(p)
	return &Framework{
		Title:   "Spring Boot",
		Port:    findPort(settings, `(?m)^server(?:\.|:\s*\n(?:[ \t].*\n)*?[ \t]{1,4})port\s*[=:]\s*["']?(?:\$\{[\w.]+:)?(\d+)`, 8080),
		Movable: true, // the environment outranks application.properties
		Health:  []string{contextPath(settings) + "/actuator/health"},
		start:   func(port int) (string, map[string]string) { return start, portEnv("SERVER_PORT", port) },
		test:    func(string) Tests { return tests },
	}
}

func springCommands(p project) (start string, tests Tests) {
	if !p.has("pom.xml") && p.first("build.gradle", "build.gradle.kts") != "" {
		gradle := wrapper(p, "gradle", "gradlew", "gradlew.bat")
		// A daemon would own the app and outlive the run; without cleanTest, Gradle skips tests that it has run before.
		return gradle + " --no-daemon bootRun", Tests{Shell: gradle + " --no-daemon cleanTest test", Format: JUnit, Reports: "**/build/test-results/test/*.xml"}
	}
	maven := wrapper(p, "mvn", "mvnw", "mvnw.cmd")
	return maven + " spring-boot:run", Tests{Shell: maven + " -B test", Format: JUnit, Reports: "**/target/surefire-reports/TEST-*.xml"}
}

// wrapper prefers the project's own copy of the build tool.
func wrapper(p project, tool, script, windowsScript string) string {
	switch {
	case windows && p.has(windowsScript):
		return `.\` + windowsScript
	case !windows && p.has(script):
		return "./" + script
	}
	return tool
}

func contextPath(settings string) string {
	if match := regexp.MustCompile(`context-path\s*[=:]\s*["']?(/[\w./-]*)`).FindStringSubmatch(settings); match != nil {
		return strings.TrimSuffix(match[1], "/")
	}
	return ""
}
