package framework_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"skilltest/runtime/service/framework"
)

type files = map[string]string

func write(t *testing.T, project files) string {
	dir := t.TempDir()
	for name, text := range project {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestDetect(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands below are for a POSIX shell")
	}
	t.Setenv("VIRTUAL_ENV", "active")
	const pom, main = "<artifactId>spring-boot-starter-web</artifactId>", "package main\nfunc main() {}\n"
	const properties, yaml = "src/main/resources/application.properties", "src/main/resources/application.yml"
	for title, c := range map[string]struct {
		files             files
		name, start, test string
		port              int
		movable           bool
		health, env       string
	}{
		"maven": {files: files{"pom.xml": pom}, name: "spring-boot", start: "mvn spring-boot:run", test: "mvn -B test", port: 8080, movable: true, health: "/actuator/health", env: "SERVER_PORT=9"},
		"maven wrapper with settings": {files: files{"pom.xml": pom, "mvnw": "", properties: "#server.port=1234\r\nserver.port=${PORT:8081}\r\nserver.servlet.context-path=/shop/\r\n"},
			name: "spring-boot", start: "./mvnw spring-boot:run", test: "./mvnw -B test", port: 8081, movable: true, health: "/shop/actuator/health"},
		"gradle": {files: files{"build.gradle.kts": `id("org.springframework.boot")`, "gradlew": "", yaml: "redis:\n  port: 6379\nserver:\n  address: x\n  port: 8082\n"},
			name: "spring-boot", start: "./gradlew --no-daemon bootRun", test: "./gradlew --no-daemon cleanTest test", port: 8082, movable: true},
		"go":                 {files: files{"go.mod": "", "main.go": main + `var p = os.Getenv("PORT")`}, name: "go", start: "go run .", test: "go test -json -count=1 ./...", port: 8080, movable: true, health: "/health", env: "PORT=9"},
		"go on a set port":   {files: files{"go.mod": "", "cmd/tool/main.go": main, "cmd/server/main.go": main + `http.ListenAndServe(":9090", nil)`}, name: "go", start: "go run ./cmd/server", port: 9090},
		"go on a named port": {files: files{"go.mod": "", "main.go": main + `const port = "9000"`}, name: "go", start: "go run .", port: 9000},
		"gradle catalog":     {files: files{"build.gradle.kts": "alias(libs.plugins.spring.boot)"}, name: "spring-boot", start: "gradle --no-daemon bootRun", port: 8080, movable: true},
		"go library":         {files: files{"go.mod": "", "package.json": `{"dependencies": {"express": "4"}}`}, name: "go", port: 8080},
		"fastapi":            {files: files{"requirements.txt": "\xef\xbb\xbfFastAPI[all]>=0.1\r\n", "app/main.py": "api: FastAPI = FastAPI()"}, name: "fastapi", start: "python3 -m uvicorn app.main:api --port 9", port: 8000, movable: true, health: "/docs"},
		"fastapi factory":    {files: files{"pyproject.toml": `dependencies = ["fastapi"]`, ".venv/bin/python": "", "src/shop/__init__.py": "def create_app():"}, name: "fastapi", start: ".venv/bin/python -m uvicorn shop:create_app --port 9 --app-dir src --factory", port: 8000, movable: true},
		"flask":              {files: files{"requirements.txt": "# fastapi\nflask==3\n", "shop.py": "app = Flask(__name__)"}, name: "flask", start: "python3 -m flask run --port 9", test: "python3 -m pytest -q -p no:cacheprovider --junitxml 'a b'", port: 5000, movable: true, env: "FLASK_APP=shop.py:app"},
		"express":            {files: files{"package.json": `{"dependencies": {"express": "4"}}`, "app.js": "app.listen(3001)"}, name: "express", start: "node app.js", port: 3001},
		"express to build":   {files: files{"package.json": `{"dependencies": {"express": "4"}, "scripts": {"start": "node dist/a.js", "dev": "tsx a.ts", "test": "mocha"}}`, "a.ts": "const port = process.env.PORT || 4000"}, name: "express", start: "npm run dev", test: "npm test -- --reporter xunit --reporter-option 'output=a b'", port: 4000, movable: true},
		"nest over express":  {files: files{"package.json": `{"dependencies": {"express": "4", "@nestjs/core": "10"}, "scripts": {"start": "nest start", "test": "jest"}}`, "src/main.ts": "app.listen(process.env.PORT ?? 3000)"}, name: "nestjs", start: "npm run start", test: "npm test -- --json --outputFile 'a b'", port: 3000, movable: true, health: "/"},
	} {
		t.Run(title, func(t *testing.T) {
			f, err := framework.Detect(write(t, c.files))
			if err != nil {
				t.Fatal(err)
			}
			start, env := f.Start(9)
			if f.Name != c.name || start != c.start || f.Port != c.port || f.Movable != c.movable || (start == "") != (f.NoStart != "") {
				t.Errorf("got %+v, started by %q", f, start)
			}
			if got := f.Tests("a b").Shell; c.test != "" && got != c.test {
				t.Errorf("tests are run by %q", got)
			}
			if name, value, _ := strings.Cut(c.env, "="); env[name] != value || c.health != "" && f.Health[0] != c.health {
				t.Errorf("environment %v, health %v", env, f.Health)
			}
		})
	}
}

func TestLookalikesAreNotDetected(t *testing.T) {
	dir := write(t, files{"pom.xml": "<project/>", "requirements.txt": "flask-cors-stubs\n", "package.json": `{"description": "express"}`})
	if f, err := framework.Detect(dir); !errors.Is(err, framework.ErrUnknown) {
		t.Errorf("got %+v, %v", f, err)
	}
	if f, err := framework.Named("Spring Boot", dir); err != nil || f.Name != "spring-boot" {
		t.Errorf("a given name must win: %+v, %v", f, err)
	}
	if _, err := framework.Named("rails", dir); err == nil || !strings.Contains(err.Error(), "fastapi") {
		t.Errorf("an unknown name must list the known: %v", err)
	}
}

func TestPortIn(t *testing.T) {
	for command, want := range map[string]int{
		"uvicorn a:b --port 8001": 8001, "PORT=81 node a": 81, "java -jar a --server.port=9000": 9000, "gunicorn -b 127.0.0.1:70 a:b": 70,
		"go run . -addr :8090": 8090, "mvn spring-boot:run": 0, "uvicorn a:b --port $PORT": 0, "DB_PORT=5432 node a": 0, "DB=pg://localhost:5432 a --db-port 5432": 0,
	} {
		if got := framework.PortIn(command); got != want {
			t.Errorf("%s: got %d, want %d", command, got, want)
		}
	}
}
