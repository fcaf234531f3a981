import { UpperCasePipe } from '@angular/common';
import { Component, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';

@Component({
  imports: [FormsModule, UpperCasePipe],
  template: '<input [(ngModel)]="name" /><output>{{ name() | uppercase }}</output>',
})
export class Lazy {
  readonly name = signal('lazy');
}
