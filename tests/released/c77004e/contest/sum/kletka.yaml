input_file: input.txt
output_file: output.txt
