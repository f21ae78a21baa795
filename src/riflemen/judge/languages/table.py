"""The site's languages, one row each. row.py explains the fields."""

from riflemen.judge.languages.row import Language

# Heaps are capped so that garbage is collected before the process passes the memory limit.
_NODE = "{runner} --max-old-space-size=640 --require {folder}/support/readline.cjs"
# One processor, as on the site, picks the light collector without clashing with one that
# JAVA_TOOL_OPTIONS names. The JVM's own messages must not pass for the bot's answer.
_JAVA = (
    "{runner} -XX:+IgnoreUnrecognizedVMOptions -Xms64m -Xmx640m -XX:ActiveProcessorCount=1 "
    "-XX:-UsePerfData -XX:+DisplayVMOutputToStderr -Xlog:disable -cp {classpath} {main}"
)
_ROSLYN = "-nologo -noconfig -nostdlib -utf8output -optimize -debug:embedded -out:bot.dll"
_DOTNET_FILES = "-pathmap:{folder}=. {references} {source}"
_JVM_SETTINGS = "etc/java* etc/crypto-policies"
_BOM = "\ufeff"

_C = Language(
    "C", (".c",), "gcc 11.2", "gcc", "gcc (apt install gcc)",
    compile="{tool} -std=gnu17 -O0 {renames} -o bot.exe {source} {units} "
    "support/unbuffered.c -lm -lpthread",
    copy="bot", support="unbuffered.c", debug="-g",
    links={"crypt": "-lcrypt", "dlfcn": "-ldl"},
    names_itself="assert|_FILE|source_location", by_shebang=False,
    joiner="c", rename="-ffile-prefix-map={copy}={name}", recipe="c.C",
)  # fmt: skip
_C_SHARP = Language(
    "C#", (".cs",), ".NET 8", "dotnet", "the .NET SDK (conda-forge: dotnet-sdk=8)",
    compile=f"{{tool}} {{sdk}}/Roslyn/bincore/csc.dll {_ROSLYN} -unsafe {_DOTNET_FILES}",
    run="{tool} {folder}/bot.dll", version="--list-sdks", support="runtimeconfig.json",
    # Diagnostics would leave three files in /tmp for each game.
    environment="DOTNET_EnableDiagnostics=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
    recipe="dotnet.Dotnet",
)  # fmt: skip

LANGUAGES = (
    Language(
        "Bash", (".sh", ".bash"), "5.1", "bash", "Bash (apt install bash)",
        run="{tool} {source}", by_shebang=False,
        asks_its_folder=r"\$\{?0|BASH_(SOURCE|ARGV0)", trips_on=_BOM + "\r",
    ),
    _C,
    _C_SHARP,
    _C._replace(
        name="C++", extensions=(".cpp", ".cc", ".cxx"), programs="g++",
        install="g++ (apt install g++)", compile=_C.compile.replace("gnu17", "gnu++20"),
    ),
    Language(
        "Clojure", (".clj",), "1.11.1", "clojure java", "Clojure (apt install clojure)",
        compile="{tool} support/compile.clj {source}", run=_JAVA, version="-e (clojure-version)",
        support="compile.clj", main="Player", reads=_JVM_SETTINGS, recipe="jvm.Clojure",
    ),
    Language(
        "D", (".d",), "DMD 2.099", "dmd|ldmd2", "DMD or LDC (apt install ldc)",
        compile="{tool} -g -of=bot.exe {source} support/unbuffered.d",
        copy="bot", prelude='#line 1 "{name}"', support="unbuffered.d",
        reads="etc/dmd.conf etc/ldc2.conf",
    ),
    Language(
        "Dart", (".dart",), "3.9", "dart", "the Dart SDK (conda-forge: dart-sdk)",
        compile="{tool} --suppress-analytics compile kernel --no-link-platform "
        "--packages=support/packages.json -o bot.dill {source}",
        run="{tool} --old_gen_heap_size=600 {folder}/bot.dill", support="packages.json",
    ),
    _C_SHARP._replace(
        name="F#", extensions=(".fs",),
        compile="{tool} {sdk}/FSharp/fsc.dll --nologo --noframework --targetprofile:netcore "
        "--utf8output --optimize- --debug:embedded --nocopyfsharpcore --out:bot.dll --target:exe "
        "-r:{sdk}/FSharp/FSharp.Core.dll --pathmap:{folder}=. {references} {source}",
        recipe="dotnet.FSharp",
    ),
    Language(
        "Go", (".go",), "1.18", "go", "Go (apt install golang-go)",
        compile="{tool} build -trimpath -o bot.exe {source}", version="version",
        copy="bot", prelude="//line {name}:1:1", by_shebang=False, recipe="go.Go",
    ),
    Language(
        "Groovy", (".groovy",), "3.0.8", "groovyc java", "Groovy (apt install groovy)",
        compile="{tool} --encoding UTF-8 -d . {source}", run=_JAVA, jars="*.jar",
        reads=f"{_JVM_SETTINGS} etc/groovy", recipe="jvm.Jvm",
    ),
    Language(
        "Haskell", (".hs",), "GHC 8.4.3", "ghc", "GHC (apt install ghc)",
        compile="{tool} -v0 -O0 -o bot.exe {source}", reads="var/lib/ghc",
    ),
    Language(
        "Java", (".java",), "21", "javac java", "a JDK (apt install default-jdk)",
        compile="{tool} -encoding UTF-8 -proc:none -d . {source}", run=_JAVA, version="-version",
        main="Player", by_shebang=False, reads=_JVM_SETTINGS, recipe="jvm.Java",
    ),
    Language(
        "JavaScript", (".js",), "Node 20", "node", "Node.js (apt install nodejs)",
        run=_NODE + " {source} {path}",
        copy="support/bot", support="readline.cjs package.json", by_shebang=False,
    ),
    Language(
        "Kotlin", (".kt",), "1.7.10", "kotlinc java", "Kotlin (conda-forge: kotlin)",
        compile="{tool} -nowarn -d . {source}", run=_JAVA, version="-version",
        jars="kotlin-stdlib*.jar", reads=_JVM_SETTINGS, recipe="jvm.Jvm",
    ),
    Language(
        "Lua", (".lua",), "5.4", "lua5.4|lua", "Lua (apt install lua5.4)",
        run="{tool} {source}", version="-v", asks_its_folder=r"arg *\[ *0|getinfo",
    ),
    Language(
        "Objective-C", (".m",), "clang 13", "clang gnustep-config gcc",
        "clang and GNUstep (apt install clang gobjc libgnustep-base-dev)",
        compile="{tool} `gnustep-config --objc-flags` -idirafter `gcc -print-file-name=include` "
        "-w -O0 -o bot.exe {source} support/unbuffered.c `gnustep-config --base-libs`",
        support="unbuffered.c", reads="etc/GNUstep", stub="ObjectiveC",
    ),
    Language(
        "OCaml", (".ml",), "4.14", "ocamlopt", "OCaml (apt install ocaml)",
        compile="{tool} -g -w -a -o bot.exe {source}", version="-version",
        copy="bot", prelude='Printexc.record_backtrace true;;\n# 1 "{name}"',
    ),
    Language(
        "Pascal", (".pas",), "fpc 3.2.2", "fpc", "Free Pascal (apt install fp-compiler)",
        compile="{tool} -l- -v0e -gl -obot.exe {source}", version="-iV", reads="etc/fpc*.cfg",
    ),
    Language(
        "Perl", (".pl",), "5.34", "perl", "Perl (apt install perl)",
        run="{tool} {source}",
        asks_its_folder=r"\$\{?0|PROGRAM_NAME|__FILE__|FindBin|lib::(abs|relative)",
    ),
    Language(
        "PHP", (".php",), "7.3", "php", "PHP (apt install php-cli)",
        run="{tool} -d display_errors=stderr -d log_errors=0 -d memory_limit=-1 {source}",
        asks_its_folder=r"(?i)__(DIR|FILE)__|\b(include|require)|\$argv|\$_SERVER",
        trips_on=_BOM, reads="etc/php*",
    ),
    Language(
        "Python", (".py",), "3.11.5", "", "Python",
        run="{tool} {source}", by_shebang=False, stub="Python3",
        joiner="python", recipe="python.Python",
    ),
    Language(
        "Ruby", (".rb",), "3.1", "ruby", "Ruby (apt install ruby)",
        run="{tool} {source}",
        asks_its_folder=r"__dir__|require_relative|(?<!== )(__FILE__|\$0|\$PROGRAM_NAME)(?! ==)",
    ),
    Language(
        "Rust", (".rs",), "1.90", "rustc", "Rust (rustup, or conda-forge: rust)",
        compile="{tool} --edition {edition} -C opt-level=3 -C debug-assertions=off {crates} "
        "{renames} -A warnings -o bot.exe {source}",
        copy="bot", debug="-g -C opt-level=0", by_shebang=False,
        joiner="rust", rename="--remap-path-prefix={copy}={name}", recipe="rust.Rust",
    ),
    Language(
        "Scala", (".scala",), "2.13.5", "scalac java", "Scala 2 (conda-forge: scala2)",
        compile="{tool} -encoding UTF-8 -nowarn -d . {source}", run=_JAVA, version="-version",
        jars="scala*-library*.jar", main="Player", reads=_JVM_SETTINGS, recipe="jvm.Jvm",
    ),
    Language(
        "Swift", (".swift",), "5.3.3", "swiftc", "Swift (Debian 13: apt install swiftlang)",
        compile="{tool} -g -suppress-warnings -o bot.exe {source}", copy="main",
        prelude="import Foundation; setvbuf(stdout, nil, _IONBF, 0)\n"
        '#sourceLocation(file: "{name}", line: 1)',
    ),
    Language(
        "TypeScript", (".ts",), "5.6.2", "tsc node", "TypeScript (npm install -g typescript@5.6.2)",
        compile="{tool} --project support",
        run=_NODE + " --enable-source-maps {folder}/support/{stem}.js {path}",
        support="readline.cjs package.json site.d.ts tsconfig.json",
    ),
    _C_SHARP._replace(
        name="VB.NET", extensions=(".vb",), stub="VB.net",
        compile=f"{{tool}} {{sdk}}/Roslyn/bincore/vbc.dll {_ROSLYN} -optioninfer+ "
        "-vbruntime:{pack}/Microsoft.VisualBasic.Core.dll -define:_MYTYPE=\\\"Empty\\\" "
        "-imports:Microsoft.VisualBasic,System,System.Collections,System.Collections.Generic,"
        f"System.Diagnostics,System.Linq,System.Threading.Tasks {_DOTNET_FILES}",
    ),
)  # fmt: skip
