% The loops of the course exercise. Only they are timed, not Octave's start.
data = dlmread(argv(){1}, ',', 1, 0);
m = rows(data);
X = [ones(m, 1), data(:, 1)];
y = data(:, 2);

tic;
theta = zeros(2, 1);
for step = 1:10000
  theta = theta - 1e-4 * X' * (X * theta - y) / m;
end
values = linspace(-3, 3, 250);
J = zeros(250);
for i = 1:250
  for j = 1:250
    errors = X * [values(i); values(j)] - y;
    J(i, j) = errors' * errors / (2 * m);
  end
end
printf('{"seconds": %g, "answer": [%.17g, %.17g, %.17g, %.17g]}\n', toc, theta, J(1), J(end));
