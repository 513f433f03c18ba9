load(argv(){1});
sums = sum(X);
theta = [rows(X), sums; sums', X' * X] \ [sum(y); X' * y];
printf('[%s]\n', sprintf('%.17g,', theta)(1:end - 1));
