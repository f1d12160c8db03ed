from plagiarism.config.cli import main

main()
