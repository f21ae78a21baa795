;; Compiles the named file into the working folder, whatever its namespace is called.
(let [file (first *command-line-args*)
      text (slurp file :encoding "UTF-8")
      space (or (second (re-find #"(?m)^\s*\(ns\s+([\w.-]+)" text)) "Player")
      path (str (.replace (munge space) "." "/") ".clj")]
  (binding [*compile-files* true, *compile-path* "."]
    (try
      (Compiler/compile (java.io.StringReader. text) path file)
      (catch Exception error
        (println (.replace (clojure.main/err->msg error) path file))
        (System/exit 1)))))
(spit "classpath.txt" (System/getProperty "java.class.path") :encoding "UTF-8")
(System/exit 0)
